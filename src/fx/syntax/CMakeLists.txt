target_sources(maquette_library PRIVATE
    constant.cpp
    constant_intrinsics.cpp
    evaluator.cpp
    parse_declarations.cpp
    parse_expressions.cpp
    parse_member_functions.cpp
    parse_statements.cpp
    parse_techniques.cpp
    parse_types.cpp
    swizzle.cpp
    token_cursor.cpp
    tree.cpp)
