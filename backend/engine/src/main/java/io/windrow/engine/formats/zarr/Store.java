package io.windrow.engine.formats.zarr;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.source.Source;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The files of zarr arrays, in a source's folder or in a zip. */
interface Store extends Closeable {
    /** All paths, with their sizes in bytes. */
    SortedMap<String, Long> sizes();

    InputStream open(String path) throws IOException;

    /** Null if there is no such file. */
    default byte @Nullable [] read(String path) throws IOException {
        Long size = sizes().get(path);
        if (size == null) {
            return null;
        }
        try (InputStream in = open(path)) {
            return in.readNBytes(Damage.affordable(size, "'" + path + "'"));
        } catch (ZipException | EOFException e) {
            throw Damage.of("'%s' cannot be taken out of the zip".formatted(path), e);
        }
    }

    static Store folder(Source source) throws IOException {
        SortedMap<String, Long> sizes = new TreeMap<>();
        source.files().forEach(file -> sizes.put(file.path(), file.bytes()));
        return new Store() {
            @Override
            public SortedMap<String, Long> sizes() {
                return sizes;
            }

            @Override
            public InputStream open(String path) throws IOException {
                InputStream in = Files.newInputStream(source.fetch(path));
                // An open file can still be read after its download is deleted.
                source.release(path);
                return in;
            }

            @Override
            public void close() {}
        };
    }

    static Store zip(Path file) throws IOException {
        ZipFile zip;
        try {
            zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
        } catch (ZipException | EOFException e) {
            throw Damage.of("it is not a zip, or it is cut off", e);
        }
        // zarr changes a file in a zip by adding it again, so the last of a name counts. ZipFile finds that one too.
        SortedMap<String, Long> sizes = new TreeMap<>();
        zip.stream()
                .filter(entry -> !entry.isDirectory())
                .forEach(entry -> sizes.put(entry.getName(), entry.getSize()));
        return new Store() {
            @Override
            public SortedMap<String, Long> sizes() {
                return sizes;
            }

            @Override
            public InputStream open(String path) throws IOException {
                ZipEntry entry = zip.getEntry(path);
                if (entry == null) {
                    throw new ZipException("its name is damaged");
                }
                // ZipFile checks no checksum itself.
                return new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
                    @Override
                    public void close() throws IOException {
                        super.close();
                        if (getChecksum().getValue() != entry.getCrc()) {
                            throw new ZipException("its checksum is wrong");
                        }
                    }
                };
            }

            @Override
            public void close() throws IOException {
                zip.close();
            }
        };
    }
}
