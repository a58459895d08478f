/*
 * Spark's SQL dialect.
 *
 * Decisions are settled by the next few tokens, so SLL prediction suffices, parsing is linear, and the first query of a
 * process pays for no long simulation. `Tokens` sees to the cases that would need more: it tells a parenthesis that opens
 * a query from any other, and makes words such as CAST, LEFT and ORDER keywords only where their syntax follows.
 */
parser grammar SqlParser;

options { tokenVocab = SqlLexer; }

// Entry points

wholeStatement  : statement SEMICOLON* EOF;
wholeExpression : selectItem EOF;
wholeDataType   : dataType EOF;
wholeSchema     : fields EOF;
wholeName       : objectName EOF;
wholeHints      : hint (COMMA? hint)* EOF;

// Statements

statement
    : with? (queryBody | insert | modification)                                                                  # dataStatement
    | CREATE (OR REPLACE)? (GLOBAL? (TEMPORARY | TEMP))? (view | EXTERNAL? tableDefinition)         # createRelation
    | REPLACE tableDefinition                                                                       # replaceTable
    | CREATE (CATALOG | database) ifNotExists? objectName attribute*                                # createNamespace
    | DROP (CATALOG | database) ifExists? objectName (RESTRICT | CASCADE)?                          # dropNamespace
    | DROP (TABLE | VIEW) ifExists? objectName PURGE?                                               # dropRelation
    | ALTER (CATALOG | database) objectName SET ((DBPROPERTIES | PROPERTIES) properties | LOCATION text)
                                                                                                    # alterNamespace
    | ALTER (TABLE | VIEW) objectName change                                                        # alterRelation
    | COMMENT ON (TABLE | CATALOG | database) objectName IS (NULL | text)                           # comment
    | TRUNCATE TABLE objectName partition?                                                          # truncate
    | (REFRESH TABLE | MSCK? REPAIR TABLE) objectName                                               # refresh
    | ANALYZE (TABLE objectName | TABLES within?) COMPUTE STATISTICS
      (NOSCAN | FOR ALL COLUMNS | FOR COLUMNS identifier (COMMA identifier)*)?                      # analyze
    | (USE (CATALOG | database)? | SET CATALOG) (objectName | STRING)                               # use
    | SHOW CATALOGS pattern?                                                                        # showCatalogs
    | SHOW (DATABASES | SCHEMAS | NAMESPACES) within? pattern?                                      # showDatabases
    | SHOW CURRENT database                                                                         # showCurrent
    | SHOW (TABLES | VIEWS) within? pattern?                                                        # showRelations
    | SHOW COLUMNS within within?                                                                   # showColumns
    | SHOW PARTITIONS objectName partition?                                                         # showPartitions
    | SHOW TBLPROPERTIES objectName (OPEN propertyKey CLOSE)?                                       # showProperties
    | SHOW CREATE TABLE objectName                                                                  # showCreate
    | SHOW (USER | SYSTEM | ALL)? FUNCTIONS (pattern | identifier)?                                 # showFunctions
    | (DESCRIBE | DESC) (CATALOG | database) EXTENDED? objectName                                   # describeNamespace
    | (DESCRIBE | DESC) FUNCTION EXTENDED? identifier                                               # describeFunction
    | (DESCRIBE | DESC) (QUERY query | with? select)                                                # describeQuery
    | (DESCRIBE | DESC) TABLE? (EXTENDED | FORMATTED)? objectName identifier?                       # describeRelation
    | (DESCRIBE | DESC) (HISTORY | DETAIL) deltaTable (LIMIT INTEGER)?                              # describeDelta
    | OPTIMIZE deltaTable (WHERE expression)? (ZORDER BY (names | identifier))?                     # optimize
    | VACUUM deltaTable (RETAIN hours=(INTEGER | NUMBER) WORD)? (DRY WORD)?                         # vacuum
    | RESTORE TABLE? deltaTable TO? travel                                                          # restore
    | EXPLAIN kind=(EXTENDED | FORMATTED | COST | CODEGEN)? statement                               # explain
    | CACHE LAZY? TABLE objectName (OPTIONS properties)? (AS? query)?                               # cache
    | UNCACHE TABLE ifExists? objectName                                                            # uncache
    | CLEAR CACHE                                                                                   # clearCache
    | SET TIME ZONE (LOCAL | text | interval)                                                       # setTimeZone
    | (SET | RESET) SETTING                                                                         # setting
    ;

insert          : INSERT (INTO | OVERWRITE) TABLE? objectName partition? (names | BY NAME)? query;
partition       : PARTITION OPEN partitionValue (COMMA partitionValue)* CLOSE;
partitionValue  : identifier (EQUAL operand)?;

modification
    : DELETE FROM objectName alias? (WHERE expression)?
    | UPDATE objectName alias? assignments (WHERE expression)?
    | MERGE (WITH SCHEMA WORD)? INTO objectName alias? USING tablePrimary ON expression mergeClause+
    ;
mergeClause     : WHEN NOT? MATCHED (BY (SOURCE | TARGET))? (AND expression)? THEN mergeAction;
mergeAction     : DELETE | UPDATE (SET STAR | assignments) | INSERT (STAR | names VALUES OPEN expressions CLOSE);
assignments     : SET objectName EQUAL expression (COMMA objectName EQUAL expression)*;
deltaTable      : objectName | STRING;
travel          : FOR? TRAVEL AS OF (INTEGER | STRING);

view            : VIEW ifNotExists? objectName (OPEN viewColumn (COMMA viewColumn)* CLOSE)? attribute* (AS query)?;
viewColumn      : identifier dataType? (COMMENT text)?;
tableDefinition : TABLE ifNotExists? objectName (OPEN columns CLOSE | LIKE objectName)? attribute* (AS? query)?;
attribute
    : kind=USING objectName
    | kind=STORED AS identifier
    | kind=(COMMENT | LOCATION) text
    | kind=(OPTIONS | TBLPROPERTIES) properties
    | WITH kind=(DBPROPERTIES | PROPERTIES) properties
    | kind=PARTITIONED BY OPEN partitionColumn (COMMA partitionColumn)* CLOSE
    | kind=(CLUSTER | CLUSTERED) BY names (SORTED BY OPEN sortKeys CLOSE)? (INTO INTEGER BUCKETS)?
    ;
columns         : column (COMMA column)*;
column          : identifier dataType (NOT NULL | DEFAULT value | COMMENT text)*;
partitionColumn : column | identifier;
properties      : OPEN property (COMMA property)* CLOSE;
property        : propertyKey EQUAL? (text | word=(INTEGER | NUMBER | TRUE | FALSE));
propertyKey     : STRING | identifier (DOT identifier)*;

change
    : RENAME TO objectName                                                                          # rename
    | AS query                                                                                      # redefine
    | SET TBLPROPERTIES properties                                                                  # setProperties
    | UNSET TBLPROPERTIES ifExists? OPEN propertyKey (COMMA propertyKey)* CLOSE                     # unsetProperties
    | SET LOCATION text                                                                             # setLocation
    | ADD (COLUMN | COLUMNS) (OPEN columns CLOSE | columns)                                         # addColumns
    | (ALTER | CHANGE) COLUMN? identifier COMMENT text                                              # commentColumn
    | (RENAME COLUMN identifier TO identifier | DROP (COLUMN | COLUMNS) ifExists? (names | identifier))
                                                                                                    # reshapeColumns
    | (ADD ifNotExists? partition+ | DROP ifExists? partition (COMMA partition)* PURGE?)            # changePartitions
    | RECOVER PARTITIONS                                                                            # recoverPartitions
    ;

database    : DATABASE | SCHEMA | NAMESPACE;
within      : (FROM | IN) objectName;
ifExists    : IF EXISTS;
ifNotExists : IF NOT EXISTS;
pattern     : LIKE? text;

// Queries

query       : with? queryBody;
with        : WITH RECURSIVE? definition (COMMA definition)*;
definition  : identifier names? (MAX RECURSION LEVEL INTEGER)? AS? nestedQuery;
subquery    : OPEN_QUERY query CLOSE;
nestedQuery : (OPEN_QUERY | OPEN) query CLOSE;

queryBody    : intersection (setOperator intersection)* arrangement (PIPELINE stage)*;
setOperator  : (UNION | EXCEPT | MINUS) quantifier?;
intersection : queryPrimary (intersect queryPrimary)*;
intersect    : INTERSECT quantifier?;
quantifier   : ALL | DISTINCT;
queryPrimary : select | values | nestedQuery | TABLE objectName;
arrangement
    : (ORDER BY orderBy=sortKeys)?
      (CLUSTER BY clusterBy=expressions)?
      (DISTRIBUTE BY distributeBy=expressions)?
      (SORT BY sortBy=sortKeys)?
      windows?
      (LIMIT limit=expression)?
      (OFFSET offset=expression)?
    ;

select      : projection from? clauses | from (projection clauses)?;
projection  : SELECT HINT* quantifier? selectItems;
clauses     : lateralView* (WHERE where=expression)? groupBy? (HAVING having=expression)? windows?;
selectItems : selectItem (COMMA selectItem)*;
selectItem  : expression (AS (identifier | names) | bareName | names)?;
hint        : identifier (OPEN (operand (COMMA operand)*)? CLOSE)?;
values      : VALUES expressions alias?;
sortKeys    : sortKey (COMMA sortKey)*;
sortKey     : expression (ASC | DESC)? (NULLS (FIRST | LAST))?;

groupBy      : GROUP BY grouping (COMMA grouping)* (WITH (ROLLUP | CUBE) | groupingSets)?;
grouping     : (ROLLUP | CUBE) OPEN groupingUnit (COMMA groupingUnit)* CLOSE | groupingSets | groupingUnit;
groupingSets : GROUPING SETS OPEN grouping (COMMA grouping)* CLOSE;
groupingUnit : OPEN CLOSE | expression;

// What follows `|>`.
stage
    : projection windows?                                                                           # selectStage
    | EXTEND selectItems                                                                            # extendStage
    | SET identifier EQUAL expression (COMMA identifier EQUAL expression)*                          # setStage
    | DROP identifier (COMMA identifier)*                                                           # dropStage
    | AS identifier                                                                                 # aliasStage
    | WHERE expression                                                                              # whereStage
    | AGGREGATE aggregates=selectItems? (GROUP BY keys=selectItems)?                                # aggregateStage
    | (setOperator | intersect) queryPrimary                                                        # combineStage
    | (tableSuffix | sample)                                                                        # tableStage
    | arrangement                                                                                   # arrangeStage
    ;

// Tables

from        : FROM table (COMMA table)* lateralView*;
table       : LATERAL? tablePrimary tableSuffix*;
tableSuffix : join | pivot | unpivot;
tablePrimary
    : values
    | (objectName (OPEN arguments? CLOSE | travel)? | subquery | OPEN table CLOSE) sample? alias?
    ;
alias       : (AS identifier | bareName) names?;
join        : NATURAL? joinKind JOIN LATERAL? tablePrimary (ON expression | USING names)?;
joinKind    : (INNER | CROSS | SEMI | ANTI | LEFT (OUTER | SEMI | ANTI)? | (RIGHT | FULL) OUTER?)?;
lateralView
    : LATERAL VIEW OUTER? objectName OPEN arguments? CLOSE
      name=bareName? ((AS identifier | first=bareName) (COMMA identifier)*)?
    ;
sample
    : TABLESAMPLE OPEN (BUCKET bucket=INTEGER OUT OF buckets=INTEGER | expression (PERCENT | ROWS)) CLOSE
      (REPEATABLE OPEN seed=INTEGER CLOSE)?
    ;

pivot   : PIVOT OPEN aggregates=selectItems FOR (identifier | names) IN OPEN headings=selectItems CLOSE CLOSE alias?;
unpivot
    : UNPIVOT ((INCLUDE | EXCLUDE) NULLS)?
      OPEN (valueName=identifier | names) FOR variable=identifier IN OPEN selectItems CLOSE CLOSE alias?
    ;

// Expressions, from the loosest binding to the tightest

expressions : expression (COMMA expression)*;
expression  : conjunction (OR conjunction)*;
conjunction : negation (AND negation)*;
negation    : not* value predicate?;
not         : NOT | BANG;
predicate
    : not? BETWEEN value AND value                                                                  # between
    | not? IN (subquery | OPEN expressions CLOSE)                                                   # in
    | not? kind=(LIKE | ILIKE | RLIKE | REGEXP)
      ((ANY | SOME | ALL) OPEN expressions? CLOSE | value (ESCAPE text)?)                           # like
    | IS not? (kind=(NULL | TRUE | FALSE | UNKNOWN) | kind=DISTINCT FROM value)                     # is
    ;

// `Operators` applies precedence. A flat list keeps the parser's stack shallow however long the chain is.
value       : operand (operator operand)*;
operator
    : STAR | SLASH | MODULO | DIV | PLUS | DASH | CONCAT | AMPERSAND | CARET | PIPE
    | SHIFT_LEFT | GREATER (GREATER GREATER?)?
    | EQUAL | NOT_EQUAL | NULL_SAFE_EQUAL | LESS | LESS_EQUAL | GREATER_EQUAL
    ;
operand     : sign=(DASH | PLUS | TILDE) operand | primary suffix*;
suffix
    : DOT (identifier call? | star)
    | OPEN_BRACKET expression CLOSE_BRACKET
    | DOUBLE_COLON dataType
    | COLON (identifier | pathStep) (DOT identifier | pathStep)*
    | COLLATE identifier
    ;
pathStep    : OPEN_BRACKET (INTEGER | STRING) CLOSE_BRACKET;
star        : STAR (EXCEPT OPEN objectName (COMMA objectName)* CLOSE)?;

primary
    : (INTEGER | NUMBER)                                                                            # number
    | (NULL | TRUE | FALSE)                                                                         # truth
    | STRING+                                                                                       # string
    | WORD STRING                                                                                   # typedLiteral
    | interval                                                                                      # intervalLiteral
    | parameter                                                                                     # parameterValue
    | star                                                                                          # everyColumn
    | EXISTS subquery                                                                               # exists
    | (columnName | computedName) call?                                                             # columnOrCall
    | OPEN member (COMMA member)* CLOSE                                                             # parenthesized
    | subquery                                                                                      # scalarSubquery
    | CASE subject=expression? when+ (ELSE otherwise=expression)? END                               # case
    | (CAST | TRY_CAST) OPEN expression AS dataType CLOSE                                           # cast
    | EXTRACT OPEN (identifier | text) FROM value CLOSE                                             # extract
    | SUBSTRING OPEN value FROM value (FOR value)? CLOSE                                            # substring
    | OVERLAY OPEN value PLACING value FROM value (FOR value)? CLOSE                                # overlay
    | POSITION OPEN value IN value CLOSE                                                            # position
    | TRIM OPEN side=(BOTH | LEADING | TRAILING)? characters=value? FROM source=value CLOSE         # trim
    ;
when        : WHEN expression THEN expression;
member      : expression (AS identifier)?;
parameter   : QUESTION | COLON identifier;
text        : STRING+ | parameter;

call
    : OPEN quantifier? arguments? nullTreatment? CLOSE
      (WITHIN GROUP OPEN ORDER BY sortKeys CLOSE)? (FILTER OPEN WHERE expression CLOSE)? nullTreatment? (OVER window)?
    ;
arguments     : argument (COMMA argument)*;
argument      : (identifier FAT_ARROW)? (tableArgument | expression (ARROW expression | AS identifier | bareName)?);
tableArgument
    : TABLE (subquery | OPEN objectName CLOSE)
      (WITH SINGLE PARTITION | (PARTITION | DISTRIBUTE) BY (OPEN expressions CLOSE | expression))?
      ((ORDER | SORT) BY (OPEN sortKeys CLOSE | sortKey))?
    ;
nullTreatment : (IGNORE | RESPECT) NULLS;

interval      : INTERVAL (intervalPart+ | STRING);
intervalPart  : (PLUS | DASH)? (INTEGER | NUMBER | STRING | parameter) TIME_UNIT (TO TIME_UNIT)?;

windows     : WINDOW identifier AS window (COMMA identifier AS window)*;
window
    : identifier
    | OPEN identifier CLOSE
    | OPEN ((PARTITION | DISTRIBUTE | CLUSTER) BY expressions)? ((ORDER | SORT) BY sortKeys)? frame? CLOSE
    ;
frame       : (ROWS | RANGE) (BETWEEN bound AND bound | bound);
bound       : CURRENT ROW | (UNBOUNDED | value) (PRECEDING | FOLLOWING);

// Types

dataType
    : ARRAY (LESS dataType GREATER)?                                                                # arrayType
    | MAP (LESS dataType COMMA dataType GREATER)?                                                   # mapType
    | STRUCT (LESS fields? GREATER | NOT_EQUAL)?                                                    # structType
    | INTERVAL TIME_UNIT (TO TIME_UNIT)?                                                            # intervalType
    | WORD (OPEN INTEGER (COMMA INTEGER)* CLOSE)? (COLLATE identifier)?                             # namedType
    ;
fields      : field (COMMA field)*;
field       : identifier COLON? dataType (NOT NULL | COMMENT text)*;

// Names

names        : OPEN identifier (COMMA identifier)* CLOSE;
objectName   : computedName | identifier (DOT identifier)*;
computedName : IDENTIFIER OPEN expression CLOSE;

// Any word is a name where nothing else can stand.
identifier : columnName | CASE | COLLATE | DISTINCT | FALSE | FROM | NOT | NULL | SELECT | TRUE | WHEN;

// A word that may start an expression.
columnName
    : bareName | AND | AS | BETWEEN | DIV | ESCAPE | EXCEPT | FOR | HAVING | ILIKE | IN | INTERSECT | IS | JOIN | LATERAL
    | LIKE | LIMIT | MINUS | OFFSET | ON | OR | OVER | REGEXP | RLIKE | UNION | USING | WHERE | WINDOW
    ;

// A word that may be an alias without AS, because it cannot continue the clause.
bareName
    : WORD | QUOTED
    | ADD | AGGREGATE | ALL | ALTER | ANALYZE | ANY | ARRAY | ASC | BOTH | BUCKET | BUCKETS | BY | CACHE | CASCADE
    | CATALOG | CATALOGS | CHANGE | CLEAR | CODEGEN | COLUMN | COLUMNS | COMMENT | COMPUTE | COST | CREATE | CUBE
    | CURRENT | DATABASE | DATABASES | DBPROPERTIES | DEFAULT | DESC | DESCRIBE | DROP | ELSE | END | EXISTS | EXPLAIN
    | EXTEND | EXTENDED | EXTERNAL | FIRST | FOLLOWING | FORMATTED | FUNCTION | FUNCTIONS | GLOBAL | IF | INSERT | INTO
    | LAST | LAZY | LEADING | LEVEL | LOCAL | LOCATION | MAP | MSCK | NAME | NAMESPACE | NAMESPACES | NOSCAN | NULLS | OF
    | OPTIONS | OUT | OVERWRITE | PARTITION | PARTITIONS | PERCENT | PLACING | PRECEDING | PROPERTIES | PURGE | QUERY
    | RANGE | RECOVER | RECURSION | RECURSIVE | REFRESH | RENAME | REPAIR | REPLACE | RESET | RESTRICT | ROLLUP | ROW
    | ROWS | SCHEMA | SCHEMAS | SET | SETS | SHOW | SINGLE | SOME | STATISTICS | STORED | STRUCT | SYSTEM | TABLE | TABLES
    | TBLPROPERTIES | TEMP | TEMPORARY | THEN | TO | TRAILING | TRUNCATE | UNBOUNDED | UNCACHE | UNKNOWN | UNSET | USE
    | USER | VALUES | VIEW | VIEWS | WITH | ZONE
    ;
