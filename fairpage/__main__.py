from fairpage.cli import main

main(prog_name="fairpage")
