package io.windrow.engine.kind;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.Optional;

/** Files that are part of a spec, such as a tokenizer. Each is stored once, under the digest of its bytes. */
public interface SpecFiles {
    String PREFIX = "sha256:";

    /** For an engine that has nowhere to keep them. */
    SpecFiles NONE = new SpecFiles() {
        @Override
        public String store(String source, String nameInFolder) {
            throw new WindrowException(ErrorCode.INVALID_SOURCE, "This engine stores no files. Use a server.");
        }

        @Override
        public Optional<byte[]> load(String reference) {
            return Optional.empty();
        }
    };

    /** Stores a source's only file, or the one with this name, and gives its reference. */
    String store(String source, String nameInFolder);

    Optional<byte[]> load(String reference);
}
