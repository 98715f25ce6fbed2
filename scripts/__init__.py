"""The `johnville` command, a file per subcommand. They import late, to keep `--help` quick."""
