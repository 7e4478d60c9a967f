# Run after PROGRAM is linked: it prints its own man page and completion scripts, so they cannot drift from it.
file(MAKE_DIRECTORY "${FOLDER}")
execute_process(COMMAND "${PROGRAM}" manual OUTPUT_FILE "${FOLDER}/ogive.1" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${PROGRAM}" completion bash OUTPUT_FILE "${FOLDER}/ogive.bash" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${PROGRAM}" completion zsh OUTPUT_FILE "${FOLDER}/_ogive" COMMAND_ERROR_IS_FATAL ANY)
