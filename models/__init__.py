"""The scanner's TFLite models, installed as referee.models."""
