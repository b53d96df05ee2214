#!/usr/bin/env python3
from reviewsite.cli import main

if __name__ == "__main__":
    main()
