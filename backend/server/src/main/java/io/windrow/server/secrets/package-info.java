/**
 * Finds the secrets among the settings and hides them in logs and error messages. It uses no other package of the
 * server.
 */
package io.windrow.server.secrets;
