"""GCC and Clang: mistakes of type and syntax that the two word differently."""

from functools import partial

from seenit_ingest.diagnostics.rule import Rule

rule = partial(Rule, tool="cc", stage="compile", form="symbol")

RULES = (
    rule(
        "no-matching-function",
        "matching no",
        r"no matching (?:(?:member )?function for call to|constructor for initialization of) '(?P<subject>[^']+)",
        "quay.cpp:7:5: error: no matching function for call to 'Gauge::read(int)'",
        form="function",
    ),
    rule(
        "ambiguous-call",
        "overloaded call|ambiguous call",
        r"call (?:of overloaded|to(?: member function| constructor of)?(?= '[^']+' is ambiguous)) '(?P<subject>[^']+)",
        "quay.cpp:7:5: error: call of overloaded 'tide(int)' is ambiguous",
        form="function",
    ),
    rule(
        "no-matching-operator",
        "match operator|operands binary",
        r"(?:no match for 'operator[^']+'|invalid operands to binary expression)"
        r"(?: \((?:operand types are )?'(?:const )?(?P<subject>[^']+)')?",
        "quay.cpp:7:9: error: no match for 'operator<' (operand types are 'Gauge' and 'Gauge')",
        commonplace=True,
    ),
    rule(
        "invalid-conversion",
        "conversion from|convert cannot|initialize cannot",
        r"error: (?P<message>(?:(?:invalid|no viable) conversion from|cannot convert"
        r"|cannot initialize [\w\s]{1,30} of type) '.+)",
        "quay.cpp:7:9: error: invalid conversion from 'const char*' to 'char*' [-fpermissive]",
        commonplace=True,
    ),
    rule(
        "wrong-argument-count",
        "arguments too",
        r"too (?:few|many) arguments to function(?: '(?P<subject>[^']+)'| call)",
        "quay.c:7:5: error: too few arguments to function 'tide'",
        commonplace=True,
    ),
    rule(
        "assignment-to-const",
        "read only|const assign",
        r"(?:assignment|increment|decrement) of (?:member '[^']+' in )?read-only|cannot assign to .{0,80}const"
        r"|read-only variable is not assignable",
        "quay.c:4:9: error: assignment of read-only variable 'depth'",
        commonplace=True,
    ),
    rule(
        "not-assignable",
        "lvalue assignment|assignable",
        r"lvalue required as left operand of assignment|invalid lvalue in assignment|expression is not assignable",
        "quay.c:7:12: error: lvalue required as left operand of assignment",
    ),
    rule(
        "deleted-function",
        "deleted",
        r"(?:use of deleted function|call to (?:implicitly-)?deleted [a-z\s]{1,40}) '(?P<subject>[^']+)'",
        "quay.cpp:7:11: error: use of deleted function 'Gauge::Gauge()'",
        form="function",
    ),
    rule(
        "private-member",
        "private",
        r"error: '(?P<subject>[^']+)' is (?:a )?private",
        "quay.cpp:7:14: error: 'int Gauge::depth' is private within this context",
        form="function",
    ),
    rule(
        "abstract-class",
        "abstract type",
        r"(?:abstract (?:class )?type '|variable type '(?=[^']+' is an abstract))(?P<subject>[^']+)'"
        r"(?: is an abstract)?",
        "quay.cpp:7:11: error: cannot declare variable 'g' to be of abstract type 'Gauge'",
    ),
    rule(
        "discards-const",
        "discards qualifiers|marked const",
        r"as 'this' argument (?:of '[^']+' )?discards qualifiers|but function is not marked const",
        "quay.cpp:4:9: error: passing 'const Gauge' as 'this' argument discards qualifiers",
    ),
    rule(
        "dot-on-pointer",
        "pointer member|pointer mean",
        r"' is a pointer; did you mean|, which is of pointer type '",
        "quay.c:4:9: error: 'gauge' is a pointer; did you mean to use '->'?",
    ),
    rule(
        "does-not-override",
        "override marked",
        r"marked '?override'?,? but does not override|only virtual member functions can be marked 'override'",
        "quay.cpp:4:9: error: 'void Gauge::read()' marked 'override', but does not override",
    ),
    rule(
        "missing-typename",
        "typename",
        r"(?:need 'typename' before|missing 'typename' prior to)",
        "quay.cpp:4:9: error: need 'typename' before 'T::iterator' because 'T' is a dependent scope",
    ),
    rule(
        "reference-to-temporary",
        "bind reference|initialization reference",
        r"cannot bind non-const lvalue reference|invalid initialization of non-const reference"
        r"|non-const lvalue reference to type '[^']+' (?:\(aka '[^']+'\) )?cannot bind",
        "quay.cpp:4:9: error: cannot bind non-const lvalue reference of type 'int&' to an rvalue of type 'int'",
    ),
    rule(
        "jump-past-initialisation",
        "jump",
        r"error: (?:jump to (?:case )?label|cannot jump from)",
        "quay.cpp:4:9: error: jump to case label",
    ),
    rule(
        "dynamic-exception-specification",
        "dynamic specifications",
        r"does not allow dynamic exception specifications",
        "quay.cpp:4:9: error: ISO C++17 does not allow dynamic exception specifications",
    ),
    rule(
        "intrinsic-needs-target",
        "inline always",
        r"inlining failed in call to '?always_inline|always_inline function '\w+' requires target feature",
        "quay.c:4:9: error: inlining failed in call to 'always_inline' '_mm256_add_pd': target specific option "
        "mismatch",
    ),
    rule(
        "openmp-unscoped-variable",
        "enclosing specified|sharing explicitly",
        r"'(?P<subject>\w+)' (?:not specified in enclosing|must have explicitly specified data sharing)",
        "quay.c:4:9: error: 'depth' not specified in enclosing 'parallel'",
        identifies=False,
    ),
    rule(
        "narrowing-conversion",
        "narrowing|narrowed",
        r"narrowing conversion of '|cannot be narrowed (?:to|from) type",
        "quay.cpp:2:14: error: narrowing conversion of '300' from 'int' to 'char' [-Wnarrowing]",
    ),
    rule(
        "needs-c99",
        "declarations loop|declaration loop",
        r"loop initial declarations? (?:are only allowed in|used outside) C99",
        "quay.c:3:5: error: 'for' loop initial declarations are only allowed in C99 mode",
        tool="gcc",
    ),
    rule(
        "needs-cxx11",
        "iso requires support",
        r"This file requires compiler and library support for the (?:upcoming )?ISO",
        "c++0x_warning.h:32:2: error: #error This file requires compiler and library support for the ISO C++ 2011 "
        "standard.",
    ),
    rule(
        "stray-character",
        "stray program|ascii allowed|unexpected character",
        r"stray '\\\d+' in program|non-ASCII characters are not allowed|unexpected character <U\+",
        r"quay.c:3:1: error: stray '\342' in program",
    ),
    rule(
        "c-syntax-error",
        "expected error|syntax before|parse before",
        r":\d+: error: (?:expected (?:'|expression|declaration|identifier|unqualified-id|primary-expression"
        r"|initializer|constructor|specifier|class-name)|(?:syntax|parse) error before)",
        "quay.c:3:13: error: expected ';' before 'return'",
        commonplace=True,
    ),
    rule(
        None,
        "static failed",
        r"error: static[\s_]assert(?:ion)? failed(?: due to requirement '[^']*')?:? \"?(?P<message>[^\"\n]+)",
        "quay.cpp:1:1: error: static assertion failed: the gauge is too wide",
    ),
)
