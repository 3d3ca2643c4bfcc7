package io.windrow.spark;

import io.windrow.engine.job.Progress;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Collects a job's warnings as lines to print. */
record Warnings(Set<String> lines) implements Progress {
    Warnings() {
        this(ConcurrentHashMap.newKeySet());
    }

    List<String> followedBy(String last) {
        return Stream.concat(lines.stream().sorted(), Stream.of(last)).toList();
    }

    @Override
    public void report(long done, long total, String unit) {}

    @Override
    public void warn(String code, String detail) {
        lines.add("warning: " + code + ": " + detail);
    }

    @Override
    public void checkCancelled() {}
}
