// The rooms that this browser is in: its token for each, and what the front door says of it.

const MINUTE_MS = 60_000;
const TOKEN = /^johnville:([A-Z]+)$/;
const tokenKey = (code) => `johnville:${code}`;
const noteKey = (code) => `johnville-room:${code}`;

export const visits = {
  token: (code) => localStorage.getItem(tokenKey(code)),
  begin: (code, token) => localStorage.setItem(tokenKey(code), token),
  note(code, title, name) {
    const note = JSON.stringify({ title, name, at: Math.floor(Date.now() / MINUTE_MS) });
    if (note !== localStorage.getItem(noteKey(code))) localStorage.setItem(noteKey(code), note);
  },
  forget: (code) => [tokenKey(code), noteKey(code)].forEach((x) => localStorage.removeItem(x)),
  // From the latest.
  all: () =>
    Object.keys(localStorage)
      .flatMap((key) => key.match(TOKEN)?.[1] ?? [])
      .map((code) => ({ code, at: 0, ...JSON.parse(localStorage.getItem(noteKey(code))) }))
      .sort((a, b) => b.at - a.at),
};
