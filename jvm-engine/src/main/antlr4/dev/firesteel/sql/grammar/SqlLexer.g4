/*
 * The tokens of Spark's SQL dialect. Every word is a WORD here; `Tokens` turns words into keywords by table look-up,
 * which keeps this automaton tiny and quick when cold.
 */
lexer grammar SqlLexer;

options { caseInsensitive = true; }

@members {
    /** Skips to the end of a comment. Comments nest, but a hint inside one opens none. */
    private void skipComment() {
        for (int depth = 1; depth > 0; getInterpreter().consume(_input)) {
            if (_input.LA(1) == EOF) return;
            boolean opens = _input.LA(1) == '/' && _input.LA(2) == '*' && _input.LA(3) != '+';
            if (opens || _input.LA(1) == '*' && _input.LA(2) == '/') {
                depth += opens ? 1 : -1;
                getInterpreter().consume(_input);
            }
        }
        skip();
    }
}

tokens {
    // Keywords, spelt as they are named.
    ADD, AGGREGATE, ALL, ALTER, ANALYZE, AND, ANTI, ANY, ARRAY, AS, ASC, BETWEEN, BOTH, BUCKET, BUCKETS, BY, CACHE,
    CASCADE, CASE, CAST, CATALOG, CATALOGS, CHANGE, CLEAR, CLUSTER, CLUSTERED, CODEGEN, COLLATE, COLUMN, COLUMNS,
    COMMENT, COMPUTE, COST, CREATE, CROSS, CUBE, CURRENT, DATABASE, DATABASES, DBPROPERTIES, DEFAULT, DESC, DESCRIBE,
    DISTINCT, DISTRIBUTE, DIV, DROP, ELSE, END, ESCAPE, EXCEPT, EXCLUDE, EXISTS, EXPLAIN, EXTEND, EXTENDED, EXTERNAL,
    EXTRACT, FALSE, FILTER, FIRST, FOLLOWING, FOR, FORMATTED, FROM, FULL, FUNCTION, FUNCTIONS, GLOBAL, GROUP, GROUPING,
    HAVING, IDENTIFIER, IF, IGNORE, ILIKE, IN, INCLUDE, INNER, INSERT, INTERSECT, INTERVAL, INTO, IS, JOIN, LAST,
    LATERAL, LAZY, LEADING, LEFT, LEVEL, LIKE, LIMIT, LOCAL, LOCATION, MAP, MAX, MINUS, MSCK, NAME, NAMESPACE,
    NAMESPACES, NATURAL, NOSCAN, NOT, NULL, NULLS, OF, OFFSET, ON, OPTIONS, OR, ORDER, OUT, OUTER, OVER, OVERLAY,
    OVERWRITE, PARTITION, PARTITIONED, PARTITIONS, PERCENT, PIVOT, PLACING, POSITION, PRECEDING, PROPERTIES, PURGE,
    QUERY, RANGE, RECOVER, RECURSION, RECURSIVE, REFRESH, REGEXP, RENAME, REPAIR, REPEATABLE, REPLACE, RESET, RESPECT,
    RESTRICT, RIGHT, RLIKE, ROLLUP, ROW, ROWS, SCHEMA, SCHEMAS, SELECT, SEMI, SET, SETS, SHOW, SINGLE, SOME, SORT,
    SORTED, STATISTICS, STORED, STRUCT, SUBSTRING, SYSTEM, TABLE, TABLES, TABLESAMPLE, TBLPROPERTIES, TEMP, TEMPORARY,
    THEN, TIME, TO, TRAILING, TRIM, TRUE, TRUNCATE, TRY_CAST, UNBOUNDED, UNCACHE, UNION, UNKNOWN, UNPIVOT, UNSET, USE,
    USER, USING, VALUES, VIEW, VIEWS, WHEN, WHERE, WINDOW, WITH, WITHIN, ZONE,
    DELETE, DETAIL, DRY, HISTORY, MATCHED, MERGE, OPTIMIZE, RESTORE, RETAIN, SOURCE, TARGET, UPDATE, VACUUM, ZORDER,

    // Roles that `Tokens` gives by position.
    OPEN_QUERY, TRAVEL, TIME_UNIT, SETTING
}

OPEN            : '(';
CLOSE           : ')';
OPEN_BRACKET    : '[';
CLOSE_BRACKET   : ']';
COMMA           : ',';
DOT             : '.';
SEMICOLON       : ';';
COLON           : ':';
DOUBLE_COLON    : '::';
QUESTION        : '?';
ARROW           : '->';
FAT_ARROW       : '=>';
STAR            : '*';
SLASH           : '/';
MODULO          : '%';
PLUS            : '+';
DASH            : '-';
TILDE           : '~';
BANG            : '!';
AMPERSAND       : '&';
CARET           : '^';
PIPE            : '|';
CONCAT          : '||';
PIPELINE        : '|>';
SHIFT_LEFT      : '<<';
LESS            : '<';
GREATER         : '>';
EQUAL           : '=' | '==';
NOT_EQUAL       : '<>' | '!=';
NULL_SAFE_EQUAL : '<=>';
LESS_EQUAL      : '<=' | '!>';
GREATER_EQUAL   : '>=' | '!<';

STRING
    : '\'' (~['\\] | '\\' . | '\'\'')* '\''
    | '"' (~["\\] | '\\' . | '""')* '"'
    | 'R\'' ~'\''* '\''
    | 'R"' ~'"'* '"'
    ;
QUOTED  : '`' (~'`' | '``')* '`';
INTEGER : DIGITS;

// A name may start with a digit, so in `t.1st` the `.1S` is not a number.
NUMBER
    : DIGITS ([LSY] | EXPONENT? SUFFIX | EXPONENT)
    | (DIGITS '.' DIGITS? | '.' DIGITS) EXPONENT? SUFFIX? {!Character.isJavaIdentifierPart(_input.LA(1))}?
    ;
WORD    : [\p{L}0-9_]+;

HINT          : '/*+' (~'*' | '*'+ ~[*/])* '*'+ '/';
LINE_COMMENT  : '--' ('\\\n' | ~[\r\n])* -> skip;
SPACE         : [\p{White_Space}\uFEFF]+ -> skip;
COMMENT_START : '/*' {skipComment();};
STRAY         : .;

fragment DIGITS   : [0-9]+;
fragment EXPONENT : 'E' [+-]? DIGITS;
fragment SUFFIX   : 'F' | 'D' | 'BD';
