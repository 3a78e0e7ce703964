"""`python -m tell_server` is the `tell` command."""

from tell_server.cli import main

if __name__ == "__main__":
    main(prog_name="tell")
