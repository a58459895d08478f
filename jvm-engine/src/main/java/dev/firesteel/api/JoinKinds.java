package dev.firesteel.api;

import dev.firesteel.plan.syntax.Relation;
import java.util.Locale;

/// The spellings of a join's `how`.
final class JoinKinds {
    private JoinKinds() {}

    static Relation.JoinKind of(String how) {
        return switch (how.toLowerCase(Locale.ROOT).replace("_", "")) {
            case "inner" -> Relation.JoinKind.INNER;
            case "cross" -> Relation.JoinKind.CROSS;
            case "left", "leftouter" -> Relation.JoinKind.LEFT;
            case "right", "rightouter" -> Relation.JoinKind.RIGHT;
            case "full", "outer", "fullouter" -> Relation.JoinKind.FULL;
            case "semi", "leftsemi" -> Relation.JoinKind.SEMI;
            case "anti", "leftanti" -> Relation.JoinKind.ANTI;
            default ->
                throw ApiErrors.JOIN_TYPE.with("typ", how, "supported", "inner, cross, left, right, full, semi, anti");
        };
    }

    static Relation.JoinKind ofLateral(String how) {
        Relation.JoinKind kind = of(how);
        return switch (kind) {
            case INNER, CROSS, LEFT -> kind;
            case RIGHT, FULL, SEMI, ANTI ->
                throw ApiErrors.JOIN_TYPE.with("typ", how, "supported", "inner, cross, left");
        };
    }
}
