from roundhouse.cli import main

main(prog_name="roundhouse")
