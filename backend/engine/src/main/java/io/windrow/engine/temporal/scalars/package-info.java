/**
 * Single values, such as numbers, times and durations: comparing and casting them, reading them from a spec, and the
 * error codes for those that are wrong. It uses no other part of {@code temporal}.
 */
package io.windrow.engine.temporal.scalars;
