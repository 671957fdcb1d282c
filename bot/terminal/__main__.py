from bot.terminal import main

main(prog_name="examcheck")
