"""`asares repl`: the toplevel of SWI-Prolog, fed with a run by the process that starts it."""
