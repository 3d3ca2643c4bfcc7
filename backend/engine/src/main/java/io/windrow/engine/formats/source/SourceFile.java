package io.windrow.engine.formats.source;

import java.util.Locale;

/** A file of a source. Files sort as people number them: {@code part-2} before {@code part-10}. */
public record SourceFile(String path, long bytes) implements Comparable<SourceFile> {
    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** In lower case and without the dot; empty if there is none. */
    public String extension() {
        String name = name();
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    @Override
    public int compareTo(SourceFile other) {
        return NaturalOrder.compare(path, other.path);
    }
}
