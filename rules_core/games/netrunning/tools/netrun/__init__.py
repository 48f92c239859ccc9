"""The netrun tracker."""
