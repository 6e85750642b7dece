# A script exits with 77 when a linter that it needs is not installed.
function(maquette_add_script_test name script)
    add_test(NAME Scripts.${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script})
    set_tests_properties(Scripts.${name} PROPERTIES TIMEOUT 120 SKIP_RETURN_CODE 77)
endfunction()

maquette_add_script_test(LayerRuleCatchesEachKindOfViolation check_layers_test.sh)
maquette_add_script_test(OnlyMissingPackagesAreInstalled install_packages_test.sh)
maquette_add_script_test(TidyCacheFollowsContentsNotPaths cached_clang_tidy_test.sh)
