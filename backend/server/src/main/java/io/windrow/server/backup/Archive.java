package io.windrow.server.backup;

import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.table.storage.FileTree;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import tools.jackson.databind.json.JsonMapper;

/** Reads a backup file, and verifies each entry's checksum. */
final class Archive implements Closeable {
    private final ZipFile zip;

    interface Use<E extends Exception> {
        void read(InputStream bytes) throws IOException, E;
    }

    Archive(Path file) throws IOException {
        this.zip = new ZipFile(file.toFile());
    }

    Contents contents() throws IOException {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        read(Contents.ENTRY, bytes -> bytes.transferTo(json));
        return JsonMapper.shared().readValue(json.toByteArray(), Contents.class);
    }

    /** Reads the tables through, so that damage is found before the database is touched. */
    void verifyTables() throws IOException {
        for (String table : contents().tables().keySet()) {
            read(Contents.entryOf(table), bytes -> bytes.transferTo(OutputStream.nullOutputStream()));
        }
    }

    void unpackWarehouse(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (String name : zip.stream()
                .map(ZipEntry::getName)
                .filter(name -> name.startsWith(Contents.WAREHOUSE) && !name.endsWith("/"))
                .toList()) {
            if (!Sources.isPlainPath(name)) {
                throw new ZipException("it has the entry '%s', which leads out of the home".formatted(name));
            }
            Path unfinished = folder.resolve(".unpacking");
            read(name, bytes -> Files.copy(bytes, unfinished));
            FileTree.of(folder).take(unfinished, name.substring(Contents.WAREHOUSE.length()));
        }
    }

    <E extends Exception> void read(String name, Use<E> use) throws IOException, E {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new ZipException("it has no " + name);
        }
        try (CheckedInputStream bytes = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            use.read(bytes);
            if (bytes.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException(name + " does not match its checksum");
            }
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
