package io.windrow.engine.media;

import io.windrow.engine.error.WindrowException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** A video or an image in a local file. */
record FileSource(Path file, String key, long length) implements MediaSource {
    static FileSource of(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            String key = "%s@%d@%s".formatted(file.toUri(), attributes.size(), attributes.lastModifiedTime());
            return new FileSource(file, key, attributes.size());
        } catch (IOException e) {
            throw WindrowException.from(e, "opening '%s'".formatted(file));
        }
    }

    @Override
    public String name() {
        return file.toString();
    }

    @Override
    public Reader open() throws IOException {
        RandomAccessFile input = new RandomAccessFile(file.toFile(), "r");
        return new Reader() {
            @Override
            public void readFully(long position, byte[] into, int offset, int count) throws IOException {
                input.seek(position);
                input.readFully(into, offset, count);
            }

            @Override
            public void close() throws IOException {
                input.close();
            }
        };
    }
}
