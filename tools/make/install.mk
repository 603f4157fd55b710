# make install, make uninstall   the program, its manual and the library, under DESTDIR and PREFIX
# make deb                       the same as Debian packages, with a systemd unit (docs/install.md)

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/.*define SP_VERSION "\(.*\)"/\1/p' include/shinpan/base.h)
SHARED_LIBRARY := $(SONAME).$(VERSION)
HEADERS := $(wildcard include/shinpan/*.h)
INSTALLED := $(OUT)/shinpan $(addprefix $(OUT)/install/,shinpan.1 libshinpan.a $(SHARED_LIBRARY))

TEST_PACKAGES += pkgconf g++ mandoc locales
E2E_NEEDS += $(INSTALLED)

.PHONY: installable install uninstall deb

installable:
	@tools/setup.sh $(BUILD_PACKAGES)
	@$(MAKE) $(JOBS) -s $(INSTALLED)

# Only the system's own library folders have a cache, and only root can refresh it.
REFRESH_LIBRARIES = $(if $(DESTDIR),,@[ "$$(id -u)" != 0 ] || ldconfig || true)

install: installable
	install -D -m 755 -t "$(DESTDIR)$(BINDIR)" $(OUT)/shinpan
	install -D -m 644 -t "$(DESTDIR)$(MANDIR)/man1" $(OUT)/install/shinpan.1
	install -D -m 644 -t "$(DESTDIR)$(INCLUDEDIR)/shinpan" $(HEADERS)
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(OUT)/install/libshinpan.a $(OUT)/install/$(SHARED_LIBRARY)
	ln -sf $(SHARED_LIBRARY) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libshinpan.so"
	tools/install/pkg-config.sh $(VERSION) "$(INCLUDEDIR)" "$(LIBDIR)" "$(LIBRARY_LIBS)" | \
	    install -D -m 644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/shinpan.pc"
	$(REFRESH_LIBRARIES)

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/shinpan" "$(DESTDIR)$(MANDIR)/man1/shinpan.1" \
	    $(foreach file,libshinpan.a libshinpan.so $(SONAME) $(SHARED_LIBRARY) pkgconfig/shinpan.pc,"$(DESTDIR)$(LIBDIR)/$(file)")
	rm -rf "$(DESTDIR)$(INCLUDEDIR)/shinpan"
	$(REFRESH_LIBRARIES)

$(OUT)/install/$(SHARED_LIBRARY): $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	@$(LINK) -shared -Wl,-soname,$(SONAME),-z,defs -o $@ $^ $(LIBRARY_LIBS)

# Joined into one object, whose hidden symbols can then be made local: the archive too offers only SP_API.
$(OUT)/install/libshinpan.a: $(OUT)/install/libshinpan.o
$(OUT)/install/libshinpan.o: $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	@$(CC) -r -nostdlib -o $@ $^ && $(OBJCOPY) --localize-hidden $@

$(OUT)/install/shinpan.1: $(OUT)/shinpan tools/install/manual.sh tools/install/manual.awk
	@mkdir -p $(@D)
	@tools/install/manual.sh $< "$$(date -u -d @$(RELEASED) +%F)" >$@

# The time of the last commit, so that two builds of it give the same files.
RELEASED = $(or $(SOURCE_DATE_EPOCH),$(shell git log -1 --format=%ct 2>/dev/null),$(shell date +%s))

deb: installable
	@tools/setup.sh debhelper
	@rm -rf $(OUT)/deb && mkdir -p $(OUT)/deb/source && cp -r tools/debian $(OUT)/deb/source
	@cp LICENSE $(OUT)/deb/source/debian/copyright
	@printf 'shinpan (%s) stable; urgency=medium\n\n  * Version %s.\n\n -- %s  %s\n' $(VERSION) $(VERSION) \
	    "$$(sed -n 's/^Maintainer: //p' tools/debian/control)" "$$(date -uR -d @$(RELEASED))" \
	    >$(OUT)/deb/source/debian/changelog
	@cd $(OUT)/deb/source && CHECKOUT="$(CURDIR)" DH_QUIET=1 dpkg-buildpackage -b -d -nc --no-sign
	@ls $(OUT)/deb/*.deb
