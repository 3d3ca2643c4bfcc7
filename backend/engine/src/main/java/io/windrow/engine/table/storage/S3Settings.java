package io.windrow.engine.table.storage;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.io.Serializable;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.paimon.options.MemorySize;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** How to reach S3, read from the options that Paimon's own plugin takes. The AWS SDK supplies whatever is null. */
record S3Settings(
        @Nullable String endpoint,
        @Nullable String region,
        @Nullable String accessKey,
        @Nullable String secretKey,
        @Nullable String sessionToken,
        boolean pathStyle,
        int partBytes)
        implements Serializable {
    private static final int ATTEMPTS = 4;
    private static final SdkHttpClient HTTP = ApacheHttpClient.builder()
            .maxConnections(256)
            .expectContinueEnabled(false)
            .build();
    // A REST catalog opens storage anew for each table, and a client is slow to build.
    private static final LoadingCache<S3Settings, S3Client> CLIENTS =
            Caffeine.newBuilder().maximumSize(32).build(S3Settings::connect);

    static S3Settings of(Map<String, String> options) {
        Map<String, String> given = new HashMap<>();
        options.forEach((key, value) -> given.put(key.replace('-', '.').replaceFirst("^(fs\\.)?s3a\\.", "s3."), value));
        if (given.containsKey("s3.access.key") != given.containsKey("s3.secret.key")) {
            throw new IllegalArgumentException("s3.access-key and s3.secret-key go together. Give both, or neither.");
        }
        String endpoint = given.get("s3.endpoint");
        return new S3Settings(
                endpoint == null || endpoint.contains("://") ? endpoint : "https://" + endpoint,
                given.getOrDefault("s3.region", given.get("s3.endpoint.region")),
                given.get("s3.access.key"),
                given.get("s3.secret.key"),
                given.get("s3.session.token"),
                Boolean.parseBoolean(given.getOrDefault("s3.path.style.access", Boolean.toString(endpoint != null))),
                partBytes(given.getOrDefault("s3.multipart.size", "16M")));
    }

    private static int partBytes(String size) {
        long bytes = MemorySize.parseBytes(size);
        if (bytes < 5 << 20 || bytes > 1 << 30) {
            throw new IllegalArgumentException("s3.multipart.size is '%s'. Use 5M to 1G.".formatted(size));
        }
        return (int) bytes;
    }

    S3Client client() {
        return CLIENTS.get(this);
    }

    private S3Client connect() {
        S3ClientBuilder client = S3Client.builder()
                .httpClient(HTTP)
                .forcePathStyle(pathStyle)
                .region(Region.of(region != null ? region : System.getenv().getOrDefault("AWS_REGION", "us-east-1")))
                .crossRegionAccessEnabled(endpoint == null)
                // Many stores other than Amazon's know neither checksum trailers nor chunked signing.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(service -> service.chunkedEncodingEnabled(false))
                .overrideConfiguration(
                        settings -> settings.retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(ATTEMPTS)
                                .circuitBreakerEnabled(false)
                                .build()));
        if (endpoint != null) {
            client.endpointOverride(URI.create(endpoint));
        }
        if (accessKey != null) {
            client.credentialsProvider(StaticCredentialsProvider.create(
                    sessionToken == null
                            ? AwsBasicCredentials.create(accessKey, secretKey)
                            : AwsSessionCredentials.create(accessKey, secretKey, sessionToken)));
        }
        return client.build();
    }

    @Override
    public String toString() {
        return "S3 at " + Objects.requireNonNullElse(endpoint, "AWS");
    }
}
