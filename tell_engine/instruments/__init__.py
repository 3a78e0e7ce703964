"""One module or folder an instrument. `registry.py` lists them, and `contract.py` says what they owe."""
