target_sources(maquette_library PRIVATE condition.cpp directive_reader.cpp included_files.cpp lexer.cpp macro.cpp
    macro_expander.cpp preprocess.cpp preprocessor_context.cpp source_text.cpp)
target_link_libraries(maquette_library PRIVATE PkgConfig::maquette_utf8proc)
