/**
 * Stores training runs and their checkpoints, and serves each step's batch. The order of samples and the rules of
 * resuming are in the engine. It uses {@code versions} and {@code samples}.
 */
package io.windrow.server.runs;
