/**
 * The {@code backup} and {@code restore} commands, which copy the database and the warehouse to an archive and back.
 * They run without the web server, so they use plain JDBC and no repository. Nothing else uses this package but the
 * main class.
 */
package io.windrow.server.backup;
