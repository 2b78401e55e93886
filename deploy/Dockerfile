# Build it with the unpacked web archive as the context, as docs/hosting.md shows.
FROM nginxinc/nginx-unprivileged:1.30-alpine
COPY . /usr/share/foresail/
