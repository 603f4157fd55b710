# The library as training calls it (tools/train/bridge.h). docs/detection.md has the training command.

$(OUT)/libbridge.so: $(call objects,$(wildcard tools/train/*.c)) $(OUT)/libshinpan.a
	@$(LINK) -shared -o $@ $^ $(LIBRARY_LIBS)
