"""The learners as scikit-learn classifiers."""
