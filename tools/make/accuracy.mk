# make accuracy prints the tables of accuracy that the docs give (docs/detection.md).
#   GAMES="FILE..."   labelled games; without it, the generated positions that the tests guard
#   IDS=FILE          only the games whose ids this file lists, such as those kept out of training

.PHONY: accuracy
accuracy:
	@tools/setup.sh $(BUILD_PACKAGES) python3
	@$(MAKE) $(JOBS) -s $(OUT)/shinpan $(OUT)/tests/bench/bench_rulings >&2
	@$(PYTHON) -B tools/accuracy/accuracy.py --binary $(OUT)/shinpan --rulings $(OUT)/tests/bench/bench_rulings \
	    $(if $(IDS),--ids $(IDS)) $(or $(GAMES),tools/accuracy/generated.jsonl)
