/**
 * What the server needs before any feature starts: the locked home folder, the shared folder and readable start-up
 * failures. It may use only {@code settings}.
 */
package io.windrow.server.startup;
