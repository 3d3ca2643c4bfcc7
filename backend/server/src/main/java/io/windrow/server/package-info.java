/**
 * The Windrow server: a Spring Boot application with one package per feature. Features may use the engine and each
 * other, but never in a circle, which {@code ServerArchitectureTest} checks.
 */
package io.windrow.server;
