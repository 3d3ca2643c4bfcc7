package io.windrow.engine.job;

import java.io.File;

/**
 * Divides the last free space of a disk. Caches stop growing first, so that a database on the same disk keeps a
 * reserve.
 */
public final class DiskRoom {
    private static final long LARGEST_RESERVE = 256L << 20;

    private DiskRoom() {}

    /** The free bytes that are reserved for the database's log and for deletions. */
    public static long reserve(File disk) {
        return Math.min(LARGEST_RESERVE, disk.getTotalSpace() / 8);
    }

    /** The bytes that a cache may still take. */
    public static long forCaches(File disk) {
        return disk.getUsableSpace() - 2 * reserve(disk);
    }
}
