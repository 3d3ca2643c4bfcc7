/**
 * Runs the engine's quality checks on a version as a job, and keeps each version's last report. It uses {@code
 * versions} and {@code jobs}.
 */
package io.windrow.server.quality;
