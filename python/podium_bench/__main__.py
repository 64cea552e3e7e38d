"""`python -m podium_bench` is the `podium` command."""

from podium_launcher import main

main()
