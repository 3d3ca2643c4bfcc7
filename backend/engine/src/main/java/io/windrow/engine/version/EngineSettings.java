package io.windrow.engine.version;

/**
 * Sizes and limits of the read path.
 *
 * @param bytesInFlight the memory that all batches being sent may take together
 * @param readThreads how many column chunks, and how many blobs, are read at once
 */
public record EngineSettings(long bytesInFlight, int readThreads, long maxResponseBytes, int maxOffsets) {}
