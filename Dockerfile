FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=1 go build -trimpath -o /tripapi ./cmd/tripapi && mkdir /data

FROM gcr.io/distroless/base-debian12:nonroot
COPY --from=build /tripapi /tripapi
COPY --from=build --chown=nonroot:nonroot /data /data
VOLUME /data
# This address is not loopback, so the container starts only with TRIPAPI_API_KEY, and with suppliers or --sandbox.
ENV TRIPAPI_ADDR=0.0.0.0:8080 TRIPAPI_DB=/data/tripapi.db
EXPOSE 8080
ENTRYPOINT ["/tripapi"]
