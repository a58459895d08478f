/// SQL text to the unresolved tree of `plan.syntax`, and to [dev.firesteel.sql.Statement]s.
///
/// [dev.firesteel.sql.Sql] is the way in. `Tokens` cuts the text and decides which words are keywords, the generated
/// parser builds a parse tree, and a class for each part of the language (`Terms`, `Queries`, `Tables`, `Types`,
/// `Statements`) turns its part into records. Literals and parameters get their values here; no name is looked up.
@NullMarked
package dev.firesteel.sql;

import org.jspecify.annotations.NullMarked;
