package io.windrow.engine.version;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.kind.SpecFiles;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.tokens.Tokenizers;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A manifest with all that it refers to, so that any engine with the warehouse can serve it.
 *
 * @param parts the versions that a mixture is made of, by id
 * @param files tokenizers in base64, by reference
 */
public record PortableVersion(
        @JsonProperty(required = true) Manifest manifest,
        @JsonProperty(required = true) Map<String, Manifest> parts,
        @JsonProperty(required = true) Map<String, String> files) {
    private static final Pattern REFERENCE = Pattern.compile(SpecFiles.PREFIX + "\\p{XDigit}{64}");

    public static PortableVersion of(Manifest manifest, Engine.Manifests versions, SpecFiles stored) {
        PortableVersion portable = new PortableVersion(manifest, new TreeMap<>(), new TreeMap<>());
        portable.gather(manifest, versions, stored);
        return portable;
    }

    private void gather(Manifest version, Engine.Manifests versions, SpecFiles stored) {
        REFERENCE
                .matcher(version.spec().toString())
                .results()
                .forEach(reference -> stored.load(reference.group())
                        .ifPresent(content ->
                                files.put(reference.group(), Base64.getEncoder().encodeToString(content))));
        for (String id : SpecRecords.orEmpty(version.learnt().uses())) {
            Manifest part = versions.find(id).orElseThrow();
            if (parts.put(id, part) == null) {
                gather(part, versions, stored);
            }
        }
    }

    public static PortableVersion fromJson(String json) {
        return Manifest.JSON.readValue(json, PortableVersion.class);
    }

    public String toJson() {
        return Manifest.JSON.writeValueAsString(this);
    }

    /** An engine that can open {@link #manifest}. */
    public Engine engine(Warehouse warehouse, CacheFolder cache, FrameReader frames, EngineSettings settings) {
        SpecFiles carried =
                reference -> Optional.ofNullable(files.get(reference)).map(Base64.getDecoder()::decode);
        return new Engine(
                warehouse, cache, frames, settings, id -> Optional.ofNullable(parts.get(id)), new Tokenizers(carried));
    }
}
