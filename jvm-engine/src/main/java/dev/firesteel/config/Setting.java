package dev.firesteel.config;

import org.jspecify.annotations.Nullable;

/// One setting: its key, its default as users would spell it, and how to read a value.
///
/// @param defaultText null where the setting is unset until the user sets it
/// @param fixed whether it is read only when the engine starts
public record Setting<T>(
        String key, @Nullable String defaultText, Format<T> format, boolean fixed, String description) {}
