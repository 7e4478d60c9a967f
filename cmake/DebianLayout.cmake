# Run by CPack on the staged files: moves what Debian keeps elsewhere than a plain install does.
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
file(COPY_FILE "${share}/doc/ogive/LICENSE" "${share}/doc/ogive/copyright")
execute_process(COMMAND gzip -9n "${share}/man/man1/ogive.1" COMMAND_ERROR_IS_FATAL ANY)
