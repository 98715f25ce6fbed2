"""Internville: the referee, the simulated Boss, and what each Intern may know."""
