/**
 * Builds the engine from the server's settings and offers its services as beans. Only this package asks {@code
 * Engine} for those services. It may use {@code settings} and {@code startup}.
 */
package io.windrow.server.engine;
