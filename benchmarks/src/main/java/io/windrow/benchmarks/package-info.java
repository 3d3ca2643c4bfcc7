/**
 * The programs behind {@code make bench}. Each times the engine beside a baseline on the same machine, and prints the
 * ratio. They may use the engine's public classes, and Paimon and FFmpeg directly for the baselines.
 */
package io.windrow.benchmarks;
