# make test-postgresql runs the store's tests and the end-to-end tests of stored data on a server of its own.
# libpq is only loaded when it is used. Without its header, or with CPPFLAGS=-DSP_NO_POSTGRESQL, the program is
# built for SQLite alone.

BUILD_PACKAGES += libpq-dev
