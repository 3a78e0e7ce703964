"""The one exception that is the user's to mend."""


class TellError(Exception):
    """Bad input. The message is one line that names the file and the cause."""
