package dev.firesteel.fs;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.S3Exception;

/// A client for one bucket, whose failures become `IOException`s that say what is wrong. The SDK retries what can be.
record S3Bucket(String name, S3Client client) {
    static final int PRECONDITION_FAILED = 412;

    /// A request.
    interface Request<T> {
        T send(S3Client client) throws IOException;
    }

    static S3Bucket of(String name, Function<String, Optional<String>> setting) {
        Optional<String> endpoint = setting.apply("endpoint").filter(text -> !text.isBlank());
        S3ClientBuilder builder = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .connectionTimeout(Duration.ofSeconds(2))
                        .socketTimeout(Duration.ofSeconds(30)))
                .credentialsProvider(credentials(setting))
                // The SDK's own search for a region would ask the machine's metadata service.
                .region(Region.of(setting.apply("endpoint.region")
                        .orElse(System.getenv().getOrDefault("AWS_REGION", "us-east-1"))))
                .crossRegionAccessEnabled(endpoint.isEmpty())
                .forcePathStyle(
                        setting.apply("path.style.access").map(Boolean::valueOf).orElse(endpoint.isPresent()))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(service -> service.chunkedEncodingEnabled(false));
        String scheme =
                setting.apply("connection.ssl.enabled").map(Boolean::valueOf).orElse(true) ? "https://" : "http://";
        endpoint.ifPresent(
                address -> builder.endpointOverride(URI.create(address.contains("://") ? address : scheme + address)));
        return new S3Bucket(name, builder.build());
    }

    private static AwsCredentialsProvider credentials(Function<String, Optional<String>> setting) {
        if (setting.apply("aws.credentials.provider").orElse("").contains("Anonymous"))
            return AnonymousCredentialsProvider.create();
        String id = setting.apply("access.key").orElse("");
        String secret = setting.apply("secret.key").orElse("");
        if (id.isEmpty() || secret.isEmpty())
            return DefaultCredentialsProvider.builder().build();
        String token = setting.apply("session.token").orElse("");
        return StaticCredentialsProvider.create(
                token.isEmpty()
                        ? AwsBasicCredentials.create(id, secret)
                        : AwsSessionCredentials.create(id, secret, token));
    }

    /// The key of a path, which is empty for the bucket itself.
    String key(String path) {
        return path.substring(Math.min(path.length(), "s3://".length() + name.length() + 1));
    }

    /// @throws FileAlreadyExistsException if a condition of the request did not hold
    <T> T send(String path, Request<T> request) throws IOException {
        try {
            return request.send(client);
        } catch (S3Exception e) {
            String code = e.awsErrorDetails() == null
                    ? ""
                    : Objects.toString(e.awsErrorDetails().errorCode(), "");
            if (code.equals("NoSuchBucket")) throw new IOException("there is no bucket " + name, e);
            throw switch (e.statusCode()) {
                case 404 -> new NoSuchFileException(path);
                case 409, PRECONDITION_FAILED -> new FileAlreadyExistsException(path);
                case 401, 403 -> new IOException("access to the bucket " + name + " is denied " + code, e);
                default -> new IOException("S3 answered " + e.statusCode() + " " + code, e);
            };
        } catch (AbortedException e) {
            throw new ClosedByInterruptException();
        } catch (SdkException e) {
            if (e.getCause() instanceof IOException cause)
                throw new IOException("the S3 endpoint cannot be reached (" + cause + ")", e);
            boolean anonymous = String.valueOf(e.getMessage()).contains("credentials");
            throw new IOException(
                    anonymous
                            ? "there are no AWS credentials in the settings, the environment or the profile"
                            : e.getMessage(),
                    e);
        }
    }
}
