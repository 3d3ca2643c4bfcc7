/**
 * The records that a {@code temporal} spec is read into, and that its OpenAPI schemas are made from. They hold what the
 * user wrote, before any name is looked up. It uses no other part of {@code temporal}.
 */
package io.windrow.engine.temporal.written;
