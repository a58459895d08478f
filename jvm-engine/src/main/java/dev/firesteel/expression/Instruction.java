package dev.firesteel.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// One step of a Python function, as its front end in `_compiler` has read it. The last step is the result.
///
/// @param operands the positions of earlier steps
/// @param detail a constant, or the name of a method or an argument
/// @param line of the user's source
public record Instruction(
        String operation, List<Integer> operands, @Nullable Object detail, int line) {}
