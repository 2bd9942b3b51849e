# From the repository's root:
#   docker build -f deploy/Dockerfile -t highlow .
#   docker run --network host -v highlow:/data highlow
# docs/hosting.md shows how to publish ports instead.
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /out/highlow ./cmd/highlow && mkdir -m 700 /out/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/highlow /highlow
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV HIGHLOW_DATA_DIR=/data TMPDIR=/data
VOLUME /data
EXPOSE 8080/tcp 3478/tcp 3478/udp
ENTRYPOINT ["/highlow"]
CMD ["serve"]
