/**
 * The {@code windrow.*} settings and limits that several features read. It uses no other package of the server.
 */
package io.windrow.server.settings;
