# CPack runs this on the staged files. Debian wants a changelog in its own form, both it and the
# man pages compressed, and a reason for each departure from its policy.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${share}/doc/limn/changelog "limn (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * See CHANGELOG.md.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${share}/doc/limn/changelog ${pages} COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${share}/lintian/overrides/limn "\
# One package holds the programs, libraries and headers, since the ABI may change until 1.0.
limn: link-to-shared-library-in-wrong-package *
limn: package-name-doesnt-match-sonames *
# CPack adds these calls to any package of libraries, beside the trigger.
limn: maintscript-calls-ldconfig *
")
