target_sources(maquette_library PRIVATE condition.cpp directive_reader.cpp included_files.cpp lexer.cpp macro.cpp
    macro_expander.cpp preprocess.cpp preprocessor_context.cpp source_text.cpp)
