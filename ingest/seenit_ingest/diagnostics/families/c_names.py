"""GCC and Clang: headers and names that they cannot find."""

from functools import partial

from seenit_ingest.diagnostics.rule import Rule

rule = partial(Rule, tool="cc", stage="compile")

RULES = (
    rule(
        "missing-header",
        "such file",
        r"(?<![^\s:'\"])(?P<subject>[^\s:'\"]+\.(?:h|hpp|hh|hxx|cuh|inc|H|tcc)): No such file",
        "quay.c:2:10: fatal error: sea/tide.h: No such file or directory",
        tool="gcc",
        form="header",
    ),
    rule(
        "missing-header",
        "such file error",
        r":\d+: (?:fatal )?error: (?P<subject>[^\s:]+): No such file",
        "quay.cpp:2:10: fatal error: span: No such file or directory",
        tool="gcc",
        form="header",
    ),
    rule(
        "missing-header",
        "found file",
        r"(?:error: '|'(?=[^\s']+\.h\w*'))(?P<subject>[^\s']+)' file not found",
        "quay.c:2:10: fatal error: 'sea/tide.h' file not found",
        tool="clang",
        form="header",
    ),
    rule(
        "undeclared-name",
        "undeclared|declared not",
        r"'(?!std::)(?P<subject>[\w:]+)' (?:undeclared|was not declared in this scope|has not been declared)",
        "quay.c:4:9: error: 'depth' undeclared (first use in this function)",
        tool="gcc",
    ),
    rule(
        "undeclared-name",
        "undeclared use|unknown type name|template named no",
        r"(?:use of undeclared identifier|unknown type name|no template named(?! '\w+' in)) '(?P<subject>\w+)'",
        "quay.c:4:9: error: use of undeclared identifier 'depth'",
    ),
    rule(
        "not-a-member",
        "member not|namespace name",
        r"'(?P<subject>\w+)' (?:is not a member of\s|in namespace '[^']+' does not name)",
        "quay.cpp:4:9: error: 'sort' is not a member of 'std'",
        tool="gcc",
    ),
    rule(
        "not-a-member",
        "named no",
        r"\bno (?:member|type|template) named '(?P<subject>\w+)'",
        "quay.c:4:9: error: 'struct gauge' has no member named 'depth'",
    ),
    rule(
        "undeclared-name",
        "name does type",
        r"'(?P<subject>[\w:]+)' does not name a type",
        "quay.cpp:1:1: error: 'gauge_t' does not name a type",
        tool="gcc",
    ),
    rule(
        "implicit-function-declaration",
        "implicit declaration|undeclared call|implicitly declaring",
        r"(?:implicit declaration of|call to undeclared|implicitly declaring) (?:library )?function '(?P<subject>\w+)'",
        "quay.c:3:5: error: implicit declaration of function 'tide' [-Werror=implicit-function-declaration]",
    ),
    rule(
        "not-a-member",
        "declared std",
        r"'std::(?P<subject>\w+)' has not been declared",
        "quay.cpp:4:9: error: 'std::filesystem' has not been declared",
        tool="gcc",
    ),
    rule(
        "redefinition",
        "redefinition|redeclaration",
        r"error: (?:typedef )?(?:redefinition|redeclaration) of '(?:(?:struct|class|enum|union) )?(?P<subject>[^']+)'",
        "quay.c:9:5: error: redefinition of 'tide'",
        form="symbol",
    ),
    rule(
        "conflicting-declaration",
        "conflicting",
        r"conflicting (?:types for|declaration(?: of C function)?) '(?P<subject>[^']+)'",
        "quay.c:9:6: error: conflicting types for 'tide'",
        form="symbol",
    ),
    rule(
        "incomplete-type",
        "incomplete type|undefined type",
        r"error: [^']{0,60}(?:'[^']*' has )?(?:incomplete|undefined) (?:definition of )?type '(?:const )?"
        r"(?:(?:struct|class) )?(?P<subject>[^']+)'",
        "quay.cpp:5:9: error: invalid use of incomplete type 'struct Gauge'",
        form="symbol",
    ),
    rule(
        "incomplete-type",
        "incomplete aggregate",
        r"aggregate '(?P<subject>[^']+) \w+' has incomplete type",
        "quay.cpp:5:9: error: aggregate 'Gauge g' has incomplete type and cannot be defined",
        form="symbol",
    ),
    rule(
        "incomplete-type",
        "incomplete type|storage size",
        r"has incomplete type|pointer to incomplete type|storage size of '\w+' isn't known",
        "quay.c:5:9: error: field 'gauge' has incomplete type",
        commonplace=True,
    ),
)
