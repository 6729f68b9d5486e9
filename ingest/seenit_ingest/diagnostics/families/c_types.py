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
